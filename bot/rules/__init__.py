"""Dice, movement and the sensor rules, as pure functions over tables."""
