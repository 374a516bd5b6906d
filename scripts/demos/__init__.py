"""The scenes of scripts/demo."""
