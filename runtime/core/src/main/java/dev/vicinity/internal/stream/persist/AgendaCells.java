package dev.vicinity.internal.stream.persist;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.space.CellKey;
import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.ArrayList;
import java.util.List;

/** The cells of a world that hold a timer or a traveller, so that opening it reads no others to learn what is due. */
public final class AgendaCells {
    private final Int2ObjectMap<List<CellKey>> byLayer = new Int2ObjectAVLTreeMap<>();

    public static AgendaCells of(ContentSource world) {
        AgendaCells cells = new AgendaCells();
        byte[] bytes = world.section(Section.AGENDA);
        for (ByteReader in = new ByteReader(bytes, 0, bytes.length); in.hasMore(); ) {
            cells.add((int) in.unsigned(), new CellKey((int) in.signed(), (int) in.signed()));
        }
        return cells;
    }

    public void add(int layer, CellKey cell) {
        byLayer.computeIfAbsent(layer, unused -> new ArrayList<>()).add(cell);
    }

    public List<CellKey> in(int layer) {
        return byLayer.getOrDefault(layer, List.of());
    }

    public void writeTo(NewFile file) {
        ByteWriter out = new ByteWriter();
        byLayer.forEach((layer, cells) -> cells.forEach(cell -> {
            out.unsigned(layer);
            out.signed(cell.x());
            out.signed(cell.z());
        }));
        file.put(Section.AGENDA, out.toArray());
    }
}
