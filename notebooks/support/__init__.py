"""What only the notebooks need: loaders of the stand-ins, figure code and the runner."""
