"""The Python that runs inside the playground. The page calls `tasks.connect`."""
