package dev.vicinity;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.RowPlaces;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.RowLedger;
import dev.vicinity.internal.stream.report.CellOccupants;
import dev.vicinity.record.Table;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;

/**
 * What a standing entity is like, read without building it or its descendants.
 *
 * @param cell that of its group; null outside groups
 * @param rowsBelow how many of its descendants stand as rows while it is built
 */
public record Glance(
        String name,
        Table attributes,
        Table components,
        Entity parent,
        Vector3d worldPosition,
        boolean isActive,
        boolean isVisible,
        boolean isReplicated,
        CellOccupants.CellName cell,
        boolean isRow,
        int rowsBelow) {
    public static Glance at(Entity entity) {
        LiveEntity built = entity.kernel.world.built(entity.id());
        if (built != null) {
            return new Glance(
                    entity.name(),
                    entity.attributes(),
                    built.components(),
                    entity.parent(),
                    entity.worldPosition(),
                    entity.isActive(),
                    entity.isVisible(),
                    entity.isReplicated(),
                    built.owner instanceof Group group ? nameOf(group.cell()) : null,
                    false,
                    built.rowsBelow());
        }
        long id = entity.id();
        for (Rows rows : entity.kernel.world.rows.stream().toList()) {
            for (int row = 0; row < rows.columns.rows(); row++) {
                if (rows.columns.id(row) == id && rows.stands(row)) {
                    return atRow(entity.kernel, rows, row);
                }
            }
        }
        throw new AssertionError("entity " + id + " is neither built nor a row");
    }

    public boolean has(String type) {
        return components.get(type) != null;
    }

    /** The same but for how the entity is held, to compare a row with what is built of it. */
    public List<Object> facts() {
        return Arrays.asList(
                name, attributes, components, parent, worldPosition, isActive, isVisible, isReplicated, cell);
    }

    private static Glance atRow(Kernel kernel, Rows rows, int row) {
        Columns columns = rows.columns;
        int group = columns.groupOf(row);
        LiveEntity root = kernel.world.built(columns.id(columns.firstRow(group)));
        int above = row;
        while (above >= 0 && columns.depth(above) >= columns.depth(row)) {
            above--;
        }
        return new Glance(
                columns.name(row),
                columns.attributes(row, new RecordReader()),
                rows.columns.withKey(rows.components(row), row),
                above < 0 ? null : new Entity(kernel, columns.id(above)),
                new RowPlaces(rows).of(row).transform().position(),
                root == null ? rows.groups(true).get(group) : root.isActive(),
                true,
                false,
                nameOf(root == null ? ((RowLedger.Provenance) rows.owner()).cell() : ((Group) root.owner).cell()),
                true,
                0);
    }

    private static CellOccupants.CellName nameOf(Cell cell) {
        return new CellOccupants.CellName(cell.keyText(), cell.layer().name);
    }
}
