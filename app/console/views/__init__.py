"""Parts of pages: panels, drawings and their browser components."""
