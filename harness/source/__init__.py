"""Reading programs as text: style rules, figures and traces. It never judges behaviour."""
