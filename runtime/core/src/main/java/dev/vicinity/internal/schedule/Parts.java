package dev.vicinity.internal.schedule;

import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.entity.World;
/** What every part of streaming works on. */
record Parts(World world, Stage stage, Archive archive, Manifest manifest, Ledger ledger, Faults faults) {}
