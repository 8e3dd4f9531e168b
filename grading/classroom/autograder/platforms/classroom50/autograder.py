"""Classroom 50 starts a Python file. This one only hands over to run.sh."""
import os

os.execv("/bin/sh", ["sh", os.path.join(os.path.dirname(os.path.abspath(__file__)), "run.sh")])
