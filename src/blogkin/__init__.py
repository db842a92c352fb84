"""Find each writer's latent friends, and the posts that stand for them."""
