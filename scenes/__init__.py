"""Example buildings and workcells."""
