# No model at all: every seat is played by the rule-based policy.
default: instinct
turn_deadline_s: 20
