"""The browser app's server: it guards each request, and hands it to `screens`."""
