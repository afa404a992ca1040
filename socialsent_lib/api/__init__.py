"""The public verbs. They only wire the stages together."""
