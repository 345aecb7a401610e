"""The phrases of `grammar.lark`, and what they mean."""
