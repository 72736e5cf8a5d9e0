"""The fixed words on a printed page. A rules file replaces any of them under `[words]`."""

from ..maps.hexes.labels import USUAL_HEX_WORDS as _HEX
from ..maps.labels import USUAL_WORDS as _MAP
from ..maps.towns.labels import USUAL_TOWN_WORDS as _TOWN
from .sandbox_labels import SandboxWords


class Words(SandboxWords, frozen=True, kw_only=True):
    coins: str = "coins"
    magic: str = "Spells"
    icons: str = "Icons"

    # The words of the mechanics.
    level: str = "Level"
    adventure: str = "Adventure"
    hd: str = "HD"
    hit_die: str = "Hit Die"
    hp: str = "HP"
    hit_points: str = "Hit points"
    now: str = "now"
    maximum: str = "max"
    vitality_die: str = "Vitality Die"
    body: str = "BODY"
    head: str = "HEAD"
    wounds: str = "Wounds"
    magic_points: str = "Magic points"
    out: str = "Out of Action"
    armor: str = "Armor"
    ap: str = "AP"
    av: str = "AV"
    damage: str = "Damage"
    attributes: str = "Attributes"
    rating: str = "Rating"
    unarmed: str = "Unarmed"
    advantage: str = "Advantage"
    disadvantage: str = "Disadvantage"
    stat: str = "stat"
    usage_die: str = "Usage Die"
    danger: str = "Danger"
    origin: str = "Origin"
    roll_under: str = "under {stat} {value}"
    roll_at_most: str = "{stat} {value} or less"
    always_hits: str = "always hits"
    roll_plus: str = "roll +{dice}"
    each_turn: str = "{count} each turn"
    twice: str = "twice"
    times: str = "{count} times"
    pool: str = "{dice} pool"
    per_die: str = "+{bonus} a die"
    better_of_two: str = "better of two"
    armor_save: str = "save {save}+"
    armor_die: str = "armor die {die}"
    cancels_hits: str = "cancels {count} hit|cancels {count} hits"
    stops: str = "stops {count}"
    shield_edge: str = "{advantage} to parry"
    untrained_rolls: str = "+{count} to attack and defense rolls"
    untrained_tests: str = "{disadvantage} to attack and defend"
    resisting: str = "resist {count}"
    hit: str = "Hit"
    or_fixed: str = "or fixed"
    memorized: str = "Memorize {count} a day, of {level} {highest} at most"
    favors_several: str = "Favors {stats}, which roll twice to advance."
    load: str = "Load"
    other_magic: str = "Other {magic}"
    but_for_bonus: str = "{name} (but for its bonus)"
    running_out: str = "{name} running out"
    no_damage: str = "no damage"
    roll_again: str = "and roll again"
    guide_hit_dice: str = "Roll a {die} of {hit_points} for each {hd}."
    guide_rows: str = "Pick a row."
    guide_pools: str = (
        "A creature’s {hd} are {die}s. They are its {body} dice and, if it speaks, its {head} dice too."
    )
    guide_attributes: str = "Pick a row. All attributes are the same."

    # The words of the pages.

    # Sheets and rosters.
    name: str = "Name"
    player: str = "Player"
    portrait: str = "Picture of {name}"  # What a screen reader says.
    played_by: str = "played by {player}"
    character_class: str = "Class"
    calling: str = "Calling"
    background: str = "Background"
    health: str = "Health"
    attacks: str = "Attacks"
    weapon: str = "Weapon"
    to_hit: str = "To hit"
    no_armor: str = "None"
    untrained: str = "untrained: {penalty}"
    armor_total: str = "{total} in all"
    specialties: str = "Specialties"
    specialty_covers: str = "{bonus} for {covers}"
    features: str = "Features"
    talents: str = "Skills and stunts"
    trained_in: str = "Trained in {training}."
    favors: str = "Favors {stat}, which rolls twice to advance."
    castings: str = "Castings"
    spell_slots: str = "{count} slot|{count} slots"
    no_spell_slots: str = "no slots yet"
    casting_test: str = "test {stat} {value}"
    gear: str = "Gear"
    slots: str = "{count} slot|{count} slots"
    slots_by_stat: str = "slots: {stat}"
    slots_used: str = "{used} of {capacity} slots"
    extra_slots: str = "+{count} slots"
    overloaded: str = "overloaded"
    uses: str = "{count} use|{count} uses"
    die_each: str = "{die} each"
    uses_each: str = "{count} uses each"
    enchanted: str = "magic"
    silver: str = "silver"
    character: str = "Character"
    look: str = "Look"
    habit: str = "Habit"
    wants: str = "Wants"
    trinket: str = "Trinket"
    bond: str = "Bond"
    at_the_table: str = "At the table"
    house_rule: str = "{name} (house rule)"
    creatures: str = "Creatures"
    nameless: str = "____________"
    resist: str = "resist"
    party: str = "Party"
    characters: str = "Characters"
    character_sheet: str = "Character sheet"
    the_party: str = "The party"
    party_size: str = "{count} character|{count} characters"
    party_reason: str = "Why they keep together"

    # Any page.
    notes: str = "Notes"
    continued: str = "continued"
    unofficial: str = "unofficial"
    seed: str = "seed {seed}"
    and_word: str = "and"
    or_word: str = "or"

    # Encounters.
    encounter: str = "Encounter"
    encounters: str = "Encounters"
    creature: str = "Creature"
    reaction: str = "Reaction"
    then: str = "Then"
    reinforcements: str = "{count} more {creatures}"
    it: str = "it"
    its: str = "its"
    them: str = "them"
    their: str = "their"
    threat_easy: str = "Easy"
    threat_risky: str = "Risky"
    threat_deadly: str = "Deadly"
    threat_flee: str = "Flee"
    odds: str = "{win} to win, {fall} that someone falls."
    fair_warning: str = "Give the sign while they can still turn back."
    dread: str = "Dread {creature}"
    rest_worthless: str = "the rest is scrap"
    not_counted: str = "The rating leaves out: {names}."
    not_all_counted: str = "not every power counted"

    # Loot.
    loot: str = "Loot"
    hoard: str = "Hoard"
    loot_subtitle: str = "For the GM. Worth in {coins}"
    card: str = "Card"
    unknown_item: str = "Curious thing"
    uses_left: str = "Left"

    # The handout.
    handout: str = "Handout"
    the_rules: str = "The rules"
    on_one_page: str = "On one page"
    tonight: str = "Tonight"
    encounter_checks: str = "Encounter checks"
    hour: str = "Hour"
    light: str = "Light"
    spare_names: str = "Spare names"
    hirelings: str = "Hirelings"
    wage: str = "{wage} a day"
    wandering: str = "Wandering"
    prices: str = "Prices"
    weapons: str = "Weapons"
    two_hands: str = "two hands"

    # Catalogs and tables.
    magic_items: str = "Magic items"
    bestiary: str = "Bestiary"
    talent_catalog: str = "Talents"
    backgrounds: str = "Backgrounds"
    catalog_for: str = "For {whom}"
    for_one: str = "the {name}"
    for_party: str = "the party"
    for_partys: str = "the party’s {name}"
    everyone: str = "Everyone"
    skills: str = "Skills"
    trapping: str = "Trapping"
    stat_specialties: str = "{stat} specialties"
    bonus_per_level: str = "{bonus} a level"
    not_with: str = "Not with {names}."
    trained: str = "Trained"
    all_classes: str = "all"
    no_class: str = "no class"
    missile: str = "missile"
    usage: str = "usage {die}"
    needs: str = "needs {name}"
    no_slot: str = "no slot"
    wears: str = "Wears"
    met: str = "Met"
    met_in: str = "{number} in {habitats}"
    met_with: str = "{met}, with {hd}"
    any_habitat: str = "any habitat"
    tables: str = "Tables"
    more_columns: str = "More"
    or_less: str = "{roll} or less"

    # A dungeon's key.
    dungeon: str = "Dungeon"
    the_site: str = "The site"
    site_once: str = "Once"
    site_now: str = "Now"
    hook: str = "Hook"
    in_rooms: str = "Room\N{NO-BREAK SPACE}{rooms}|Rooms\N{NO-BREAK SPACE}{rooms}"
    other_rooms: str = "others"
    see_room: str = "See room {room}."
    rumors: str = "Rumors"
    rumor_true: str = "True"
    rumor_false: str = "False"
    prize: str = "Prize"
    the_prize: str = "the prize"
    boss: str = "Boss"
    tactic: str = "Tactic"
    deal: str = "Deal"
    warning: str = "Warning"
    warning_at_door: str = "Warning, at each way in"
    see_warning: str = "warning"
    trap: str = "Trap"
    trap_trigger: str = "Set off by {trigger}"
    key_opens: str = "Opens the door between {one} and {other}."
    key_number: str = "{name} no. {number}"
    exits: str = "Exits"
    no_exits: str = "none"
    exit_to: str = "{door} to\N{NO-BREAK SPACE}{room}"
    exit_north: str = "N"
    exit_east: str = "E"
    exit_south: str = "S"
    exit_west: str = "W"
    steps_out: str = "steps out"
    stairs_down: str = "stairs down (blocked)"
    door_none: str = "passage"
    door_open: str = "door"
    door_stuck: str = "stuck door"
    door_locked: str = "locked door"
    door_secret: str = "secret door"
    key_in: str = "key in {room}"
    no_key: str = "no key"

    # Rooms that their theme has no name for, by their furniture, shape or size.
    room_altar: str = "Shrine"
    room_barrels: str = "Cellar"
    room_crates: str = "Storeroom"
    room_fountain: str = "Fountain Room"
    room_pool: str = "Wet Cave"
    room_statue: str = "Statue Room"
    room_table: str = "Mess Room"
    room_throne: str = "Throne Room"
    room_tombs: str = "Crypt"
    room_well: str = "Well Room"
    room_hall: str = "Hall"
    room_cave: str = "Cave"
    room_round: str = "Rotunda"
    room_cross: str = "Crossing"
    room_apse: str = "Vault"
    room_small: str = "Cell"
    room_other: str = "Chamber"

    # Maps, and the shapes of rooms.
    map: str = "Map"
    map_description: str = _MAP.map_description
    plan_description: str = _TOWN.plan_description
    map_tile: str = _MAP.map_tile
    map_continues: str = _MAP.map_continues
    legend_north: str = _MAP.legend_north
    legend_entrance: str = _MAP.legend_entrance
    legend_stairs_down: str = _MAP.legend_stairs_down
    legend_door: str = _MAP.legend_door
    legend_stuck: str = _MAP.legend_stuck
    legend_locked: str = _MAP.legend_locked
    legend_secret: str = _MAP.legend_secret
    legend_trap: str = _MAP.legend_trap
    feet: str = _MAP.feet
    size_across: str = _MAP.size_across
    size_square: str = _MAP.size_square
    shape_hall: str = _MAP.shape_hall
    shape_l: str = _MAP.shape_l
    shape_t: str = _MAP.shape_t
    shape_cross: str = _MAP.shape_cross
    shape_octagon: str = _MAP.shape_octagon
    shape_round: str = _MAP.shape_round
    shape_oval: str = _MAP.shape_oval
    shape_apse: str = _MAP.shape_apse
    shape_cave: str = _MAP.shape_cave
    north: str = _MAP.north
    east: str = _MAP.east
    south: str = _MAP.south
    west: str = _MAP.west

    # Hex maps.
    region_map_description: str = _HEX.region_map_description
    hex_scale: str = _HEX.hex_scale
    terrain_plains: str = _HEX.terrain_plains
    terrain_hills: str = _HEX.terrain_hills
    terrain_forest: str = _HEX.terrain_forest
    terrain_swamp: str = _HEX.terrain_swamp
    terrain_mountain: str = _HEX.terrain_mountain
    terrain_sea: str = _HEX.terrain_sea
    terrain_lake: str = _HEX.terrain_lake
    legend_river: str = _HEX.legend_river
    legend_road: str = _HEX.legend_road
    legend_bridge: str = _HEX.legend_bridge
    legend_ford: str = _HEX.legend_ford
    marker_village: str = _HEX.marker_village
    marker_town: str = _HEX.marker_town
    marker_dungeon: str = _HEX.marker_dungeon
    marker_lair: str = _HEX.marker_lair
    marker_landmark: str = _HEX.marker_landmark
    marker_seat: str = _HEX.marker_seat
    northeast: str = _HEX.northeast
    southeast: str = _HEX.southeast
    southwest: str = _HEX.southwest
    northwest: str = _HEX.northwest
