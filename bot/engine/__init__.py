"""The truth: a side's orders, the phases of a turn, and the referee's actions. It emits events, and no words."""
