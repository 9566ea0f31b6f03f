"""Draws the charts of docs/performance.md from that page's tables, so that figures stand once."""
