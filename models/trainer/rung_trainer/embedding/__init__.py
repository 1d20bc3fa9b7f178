"""Code-edit embeddings."""
