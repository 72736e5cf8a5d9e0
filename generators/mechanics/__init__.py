"""One class for each way of testing, taking harm, wearing armor and advancing.

Each class owns its numbers, its tracker on the sheet, its rules text and its part in a fight.
The rest of the package is the arithmetic of gear and attacks, which sheets, shoppers and fights share.
"""

from .advancement import advancement_of
from .armor import armor_of, foe_armor_of
from .health import health_of
from .stat_tests import stat_test_of

__all__ = ["advancement_of", "armor_of", "foe_armor_of", "health_of", "stat_test_of"]
