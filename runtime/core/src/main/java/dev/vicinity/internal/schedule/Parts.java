package dev.vicinity.internal.schedule;

import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Archive;

/** What every part of streaming works on. */
record Parts(World world, Stage stage, Archive archive, Manifest manifest, Ledger ledger, Faults faults) {}
