"""The pygame loop, screens, input, widgets and animation."""
