"""The topic model: latent Dirichlet allocation by collapsed Gibbs sampling."""
