"""What one side knows, and whether an order is legal by it. It reads, and changes nothing.

Every refusal of a side's order comes from here, where there is nothing hidden for it to depend on.
"""
