"""The rules of battle (B1-B18) and of blackpowder (P1-P3)."""
