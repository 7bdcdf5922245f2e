"""One handler for each type of task. A new kind of model work adds a task type and a handler."""
