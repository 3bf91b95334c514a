package dev.vicinity.editor.internal.index;

import static java.util.Objects.requireNonNullElse;

import dev.vicinity.authoring.ArtScale;
import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.editor.internal.document.Group;
import dev.vicinity.editor.internal.document.Layer;
import dev.vicinity.editor.internal.document.Layers;
import dev.vicinity.info.CellEvent;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one file holds, as far as the partition needs it.
 *
 * @param entities for each of 4 by 4 parts of its square, row by row. Entities count where their root is
 * @param bytes the same for their encoded size
 */
public record CellSummary(String file, IntList entities, IntList bytes, List<Use> uses) {
    static final int PARTS = 4;

    /**
     * Of all entities with one look, the one that reaches furthest from its root if its model is a 1 m cube.
     *
     * @param look null for entities with no model
     * @param offset metres across the ground from its root
     */
    public record Use(ArtScale.@Nullable Look look, double offset, double scale, long root) {
        double reach(double halfWidth) {
            return offset + halfWidth * scale;
        }
    }

    public static CellSummary of(String file, Layer layer, List<Group> groups, ExportCodec codec) {
        CellEvent.Square square = layer.cells().bounds(Layers.indexOf(file));
        int[] entities = new int[PARTS * PARTS];
        int[] bytes = new int[PARTS * PARTS];
        Map<ArtScale.@Nullable Look, Use> uses = new LinkedHashMap<>();
        for (Group group : groups) {
            Transform root = layer.cells().wrapped(group.record().transform());
            int part = PARTS * part(root.z() - square.minZ(), layer) + part(root.x() - square.minX(), layer);
            entities[part] += group.record().size();
            bytes[part] += codec.bytesOf(group.content());
            noteUses(group.record(), group.record().transform(), group, uses);
        }
        return new CellSummary(file, IntList.of(entities), IntList.of(bytes), List.copyOf(uses.values()));
    }

    byte[] encode() throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(all);
        for (int part = 0; part < PARTS * PARTS; part++) {
            out.writeInt(entities.getInt(part));
            out.writeInt(bytes.getInt(part));
        }
        for (Use use : uses) {
            ArtScale.Look look = use.look();
            out.writeUTF(look == null ? "" : look.model());
            out.writeUTF(look == null ? "" : requireNonNullElse(look.material(), ""));
            out.writeDouble(use.offset());
            out.writeDouble(use.scale());
            out.writeLong(use.root());
        }
        return all.toByteArray();
    }

    static CellSummary decode(String file, byte[] encoded) throws IOException {
        ByteBuffer counts = ByteBuffer.wrap(encoded);
        IntList entities = new IntArrayList(PARTS * PARTS);
        IntList bytes = new IntArrayList(PARTS * PARTS);
        for (int part = 0; part < PARTS * PARTS; part++) {
            entities.add(counts.getInt());
            bytes.add(counts.getInt());
        }
        DataInputStream in =
                new DataInputStream(new ByteArrayInputStream(encoded, counts.position(), counts.remaining()));
        List<Use> uses = new ArrayList<>();
        while (in.available() > 0) {
            String model = in.readUTF();
            String material = in.readUTF();
            ArtScale.Look look =
                    model.isEmpty() ? null : new ArtScale.Look(model, material.isEmpty() ? null : material);
            uses.add(new Use(look, in.readDouble(), in.readDouble(), in.readLong()));
        }
        return new CellSummary(file, entities, bytes, uses);
    }

    private static int part(double metres, Layer layer) {
        return (int)
                Math.max(0, Math.min(PARTS - 1, PARTS * metres / layer.cells().size()));
    }

    private static void noteUses(
            EntityRecord entity, Transform world, Group group, Map<ArtScale.@Nullable Look, Use> uses) {
        ArtScale.Look look =
                entity.components().get("Model") instanceof Table fields && fields.get("model") instanceof String model
                        ? new ArtScale.Look(model, (String) fields.get("material"))
                        : null;
        Transform root = group.record().transform();
        double offset = Math.hypot(world.x() - root.x(), world.z() - root.z());
        Use use = new Use(look, offset, Math.max(Math.abs(world.sx()), Math.abs(world.sz())), group.id());
        uses.merge(look, use, (one, other) -> other.reach(0.5) > one.reach(0.5) ? other : one);
        entity.children().forEach(child -> noteUses(child, child.transform().under(world), group, uses));
    }
}
