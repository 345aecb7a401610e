"""The frozen values that packages exchange."""
