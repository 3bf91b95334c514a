package dev.vicinity.internal.match;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.file.Ancestors;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.reference.IdSet;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Damage;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads all the groups of a world file once. Damage is an {@link InputException} that names the file and the place. */
public final class WorldScan {
    public interface Visitor {
        /** Comes before the cell's groups. */
        void cell(int layer, ManifestLine line);

        void group(EntityRecord root, long[] ids);
    }

    private final ContentSource world;
    private final IdSet ids = new IdSet();
    private final RecordReader reader = new RecordReader();
    private long entities;

    private WorldScan(ContentSource world) {
        this.world = world;
    }

    /** Returns the ids of its entities. */
    public static IdSet read(ContentSource world, Visitor visitor) {
        WorldScan scan = new WorldScan(world);
        for (int layer = 0; layer < world.header().layers().size(); layer++) {
            scan.readLayer(layer, visitor);
        }
        return scan.ids;
    }

    /** Its ancestors and itself. */
    public static Ancestors lineageOf(ContentSource world) {
        long nextId = world.header().nextId();
        if (nextId < Ids.FIRST_BAKED || nextId > Ids.END_OF_BAKED) {
            throw Damage.of(world.name(), "its ids are not baked ones");
        }
        return checked(world, () -> "its list of ancestors", () -> Ancestors.after(world));
    }

    public static List<EntityRecord> authoredProxy(ContentSource world, int layer, ManifestLine line) {
        return line.authoredRecords() == 0
                ? List.of()
                : checked(
                        world,
                        () -> "the proxy of " + placeOf(world, layer, line),
                        () -> new RecordReader().records(world.proxy(layer, line.key())));
    }

    private static <T> T checked(ContentSource world, Supplier<String> place, Supplier<T> read) {
        try {
            return read.get();
        } catch (StoreException | DamagedDataException | InputException e) {
            throw damaged(world, place.get(), String.valueOf(e.getMessage()));
        }
    }

    private static String placeOf(ContentSource world, int layer, ManifestLine line) {
        return "cell " + world.header().keyText(layer, line.key()) + " of layer "
                + Values.describe(world.header().layers().get(layer).name());
    }

    private static InputException damaged(ContentSource world, String place, String problem) {
        return Damage.of(world.name(), place + ": " + problem);
    }

    private void readLayer(int layer, Visitor visitor) {
        LayerHeader header = world.header().layers().get(layer);
        String manifest = "the manifest of layer " + Values.describe(header.name());
        entities = 0;
        for (CellKey page : checked(world, () -> manifest, () -> world.pages(layer, Span.ALL))) {
            for (ManifestLine line : checked(world, () -> manifest, () -> world.page(layer, page))) {
                visitor.cell(layer, line);
                if (line.groups() > 0) {
                    readCell(layer, line, visitor);
                }
            }
        }
        if (entities != header.totals().entities()) {
            throw damaged(
                    world,
                    manifest,
                    "it lists " + entities + " of " + header.totals().entities() + " entities");
        }
    }

    private void readCell(int layer, ManifestLine line, Visitor visitor) {
        Supplier<String> place = () -> placeOf(world, layer, line);
        Columns columns = checked(world, place, () -> world.columns(layer, line.key(), reader));
        for (int group = 0; group < columns.groups(); group++) {
            int first = columns.firstRow(group);
            long[] members = new long[columns.firstRow(group + 1) - first];
            for (int i = 0; i < members.length; i++) {
                long id = columns.id(first + i);
                if (id < Ids.FIRST_BAKED || id >= world.header().nextId() || !ids.add(id)) {
                    throw damaged(
                            world, place.get(), "the id " + id + " is another entity's, or not one of this file's");
                }
                members[i] = id;
            }
            visitor.group(checked(world, place, () -> recordAt(columns, first)), members);
        }
        entities += columns.rows();
    }

    private EntityRecord recordAt(Columns columns, int row) {
        List<EntityRecord> children = new ArrayList<>(0);
        for (int next = row + 1; next < columns.rows() && columns.depth(next) > columns.depth(row); ) {
            EntityRecord child = recordAt(columns, next);
            children.add(child);
            next += child.size();
        }
        return new EntityRecord(
                columns.name(row),
                columns.transform(row, Double.NaN),
                columns.withKey(columns.componentTables().get(columns.componentTable(row)), row),
                columns.attributes(row, reader),
                children);
    }
}
