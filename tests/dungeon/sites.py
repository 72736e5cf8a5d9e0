"""Rolled sites, shared between tests because laying one out is slow."""

import json
from functools import cache

from hackpress import load_rules, render, roll_dungeon
from hackpress.errors import Location
from hackpress.jobs.saved_files import document_from_json

rules_for = cache(load_rules)


@cache
def site(seed="a", variant="black-hack", **options):
    return roll_dungeon(rules_for(variant), seed=seed, **options)


def raw(dungeon):
    return json.loads(render(dungeon, "json"))


def loaded(data):
    return document_from_json(data, Location("site.json"))


def foes(dungeon):
    return [*dungeon.wandering, *(room.encounter for room in dungeon.rooms if room.encounter)]
