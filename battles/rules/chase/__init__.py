"""The chase (K1-K3), with which a battle may begin."""
