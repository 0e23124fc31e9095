"""The limits that several modules share."""

MIB = 1024 * 1024

SIDES = 8
OBJECTS_AT_START = 500
OBJECTS_PER_SIDE = 300
OBJECTS_WITH_REINFORCEMENTS = 600  # not counting what is launched
# Each ship keeps its own result on each enemy object, so a battle's size grows with the square of all that is in it.
LAUNCHED = 400  # in flight at once. The sides share it equally, so that a refusal tells one nothing of the others.
DESIGNS = 25  # that one side keeps, which is as many as a menu holds
PLAYERS = 200
ZONES = 50
ADJUSTMENTS = 25
OPEN_BATTLES = 10
DRAFTS = 2  # that one side has made, with no referee
PROPOSALS = 30  # of one person's: made in an hour, as each mentions others, or waiting at once
FALSE_CONTACTS = 500
NAME = 60
SIDE_NAME = 30
WEAPONS = 100  # and other entries of `weapons`, on one ship
WEAPONS_PER_SIDE = 2500  # in one battle
HULL = 2000  # boxes, and also of armour in one layer
ARMOUR_LAYERS = 6
OBJECTIVES = 16
SYSTEMS_TEXT = 1000  # characters in all of a ship's systems
UPLOAD_BYTES = 2 * MIB
UNPACKED_BYTES = 50 * MIB
RECORD_BYTES = 4 * UNPACKED_BYTES  # that one file of a record unpacks to
ATTACHMENT_BYTES = 8 * MIB
TURNS_AT_ONCE = 50
SCENARIO_SHIPS_UNREFEREED = 150  # of a side's objects, from all the scenarios of a campaign
WAR_SIDES = 6
WAR_SYSTEMS = 300
WAR_TURNS = 60
WAR_SHIPS = 120  # that one side has afloat in a war
WAR_POINTS = 10_000  # that a side starts with
SYSTEM_NAME = 24
FORCE_NAME = 24
WAR_WRECKS = 100  # the latest of a side's lost ships, which stay on its list
BATTLES_REMEMBERED = 30  # the latest of a side's battles in a war, from which it keeps its contacts
