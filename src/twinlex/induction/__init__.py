"""The default recipe's stages: from two texts to ranked translations."""
