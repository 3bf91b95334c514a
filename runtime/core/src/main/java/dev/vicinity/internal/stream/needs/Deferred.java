package dev.vicinity.internal.stream.needs;

import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stream.cell.CellLoad;
import dev.vicinity.internal.stream.cell.Group;

/** A group that its cell's read has left out, since it needs what did not stand. That read holds its art. */
final class Deferred extends Arrival {
    private final World world;
    private final CellLoad read;
    private final int typesReplaced;

    Deferred(World world, Group group, CellLoad read) {
        super(group);
        this.world = world;
        this.read = read;
        this.typesReplaced = world.types.replacements();
    }

    @Override
    boolean isCurrent() {
        return group.cell().load() == read
                && !read.superseded.contains(group.root.id)
                && typesReplaced == world.types.replacements()
                && !world.has(group.root.id);
    }

    @Override
    boolean isOfItsCell() {
        return true;
    }
}
