"""Variants, modules and homebrew folders, merged and validated."""
