"""The default method: a latent view finds candidates, and literal evidence orders them."""
