package dev.vicinity.internal.module;

import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.clock.Timers;
import dev.vicinity.internal.clock.WorldClock;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.SharedStore;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.overlay.GroupMover;
import dev.vicinity.internal.stream.overlay.Overlays;
import dev.vicinity.internal.stream.overlay.Successors;
import dev.vicinity.internal.stream.overlay.WorldShape;
import dev.vicinity.internal.stream.save.Checkpoints;
import dev.vicinity.internal.stream.source.Sources;

/** The parts of the kernel through which a module keeps a world the same as another process's. */
public record SharedContent(
        World world,
        Callbacks callbacks,
        Manifest manifest,
        Configuration configuration,
        Sources sources,
        WorldClock clock,
        Timers timers,
        Overlays overlays,
        GroupMover mover,
        WorldShape shape,
        Checkpoints checkpoints,
        Successors successors,
        SharedStore spatialParts) {}
