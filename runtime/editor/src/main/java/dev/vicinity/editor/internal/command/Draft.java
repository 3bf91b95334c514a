package dev.vicinity.editor.internal.command;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ExportFolder;
import dev.vicinity.authoring.Records;
import dev.vicinity.editor.internal.document.Document;
import dev.vicinity.editor.internal.document.Group;
import dev.vicinity.editor.internal.document.Key;
import dev.vicinity.editor.internal.document.Layer;
import dev.vicinity.editor.internal.document.StampItem;
import dev.vicinity.editor.internal.document.Swap;
import dev.vicinity.editor.internal.document.WholeFile;
import dev.vicinity.info.CellEvent;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The groups and stamps that one command works on. Nothing of the document changes until its swaps are applied. */
public final class Draft {
    public final Surroundings level;
    final Document document;

    private final Map<Long, Group> taken = new LinkedHashMap<>();
    private final Map<Long, EntityNode> nodes = new LinkedHashMap<>();

    /** The roots whose lines must say their ids, since something refers to one of their entities. */
    private final Set<Long> pinned = new HashSet<>();

    private final Set<String> layersWritten = new HashSet<>();
    private final Map<Key, Swap> others = new LinkedHashMap<>();
    private @Nullable List<Long> selected;
    private @Nullable String selectedStamp;

    public Draft(Document document, Surroundings level) {
        this.document = document;
        this.level = level;
    }

    /** Null if the map has no such entity. */
    public @Nullable EntityNode find(long id) {
        Group group = nodes.containsKey(id) ? null : document.holding(id);
        if (group != null && !taken.containsKey(group.id())) {
            take(group);
        }
        return nodes.get(id);
    }

    /** Those of some entities that lie under none of the others. Ids that the map lacks are left out. */
    public List<EntityNode> topsOf(Collection<Long> ids) {
        Set<Long> all = new LinkedHashSet<>(ids);
        return all.stream()
                .map(this::find)
                .filter(Objects::nonNull)
                .filter(node -> node.parent == null || !node.parent.isWithin(above -> all.contains(above.id)))
                .toList();
    }

    /** What the command has chosen to be selected after it, if it has. */
    public @Nullable List<Long> selected() {
        return selected;
    }

    public @Nullable String selectedStamp() {
        return selectedStamp;
    }

    /** What differs from the document. It refuses what a bake would. */
    public List<Swap> swaps() {
        new NamedLinks(this).keep(taken.values(), nodes.values());
        pinTwins();
        List<Swap> groups = new ArrayList<>();
        Set<String> newKeys = new HashSet<>();
        List<EntityNode> roots =
                nodes.values().stream().filter(node -> node.parent == null).toList();
        for (EntityNode root : roots) {
            Group before = taken.get(root.id);
            EntityRecord record = root.record();
            List<Long> ids = root.ids();
            if (before == null
                    || pinned.contains(root.id)
                    || !before.layer().equals(root.layer)
                    || !before.record().equals(record)
                    || !before.ids().equals(ids)) {
                checkKeys(root, before, newKeys);
                groups.add(new Swap(Key.ofGroup(root.id), before, write(record, ids, root.layer)));
            }
        }
        taken.forEach((id, before) -> {
            if (!nodes.containsKey(id) || requireNonNull(nodes.get(id)).parent != null) {
                groups.add(new Swap(before.key(), before, null));
            }
        });
        return Stream.concat(others.values().stream(), groups.stream())
                .filter(swap -> !swap.changesNothing())
                .toList();
    }

    EntityNode node(long id) {
        EntityNode node = find(id);
        if (node == null) {
            throw new InputException("the map has no entity with the id " + id);
        }
        return node;
    }

    List<EntityNode> nodes(Collection<Long> ids) {
        return requireAny(ids.stream().distinct().map(this::node).toList());
    }

    List<EntityNode> tops(Collection<Long> ids) {
        return requireAny(topsOf(ids));
    }

    /** The roots in one layer, or for null in all, that lie within a radius of a place. */
    List<Group> groupsNear(@Nullable String layerName, double x, double z, double radius) {
        CellEvent.Square area = new CellEvent.Square(x - radius, z - radius, x + radius, z + radius);
        List<Group> near = new ArrayList<>();
        for (Layer layer : document.layers().byFolder().values()) {
            if (layerName == null || layer.name().equals(layerName)) {
                document.filesWithin(layer, area).forEach(file -> near.addAll(document.groups(file)));
            }
        }
        Vector3d middle = new Vector3d(x, 0, z);
        near.removeIf(group -> {
            Vector3d at = document.layers()
                    .world()
                    .cells()
                    .beside(group.record().transform().position(), middle);
            return Math.hypot(at.x - x, at.z - z) > radius;
        });
        return near;
    }

    /** A new root, with new ids. */
    EntityNode add(EntityRecord record, String layer) {
        long first = level.newIds(record.size());
        return add(
                record, LongStream.range(first, first + record.size()).boxed().toList(), layer);
    }

    EntityNode add(EntityRecord record, List<Long> ids, String layer) {
        if (layer.isBlank()) {
            throw new InputException("a layer needs a name");
        }
        EntityNode root = new EntityNode(record, ids.iterator(), layer, level);
        root.tree().forEach(node -> nodes.put(node.id, node));
        return root;
    }

    void remove(EntityNode node) {
        node.detach();
        node.tree().forEach(each -> nodes.remove(each.id));
    }

    /** A value as it is to be stored: the entities that it refers to keep their ids for good. */
    @Nullable
    Object linked(@Nullable Object value) {
        return value == null ? null : new NamedLinks(this).resolved(value);
    }

    /** Has an entity's id written, if the map has it. */
    void pin(long id) {
        EntityNode target = find(id);
        if (target != null) {
            pinned.add(target.root().id);
        }
    }

    void pin(Group group) {
        if (!taken.containsKey(group.id())) {
            take(group);
        }
        pinned.add(group.id());
    }

    StoredStamp stamp(String id) {
        if (document.find(Key.ofStamp(id), null) instanceof StampItem item) {
            return item.stored();
        }
        throw new InputException("the map has no such stamp");
    }

    void setStamp(String id, @Nullable StoredStamp stamp) {
        Key key = Key.ofStamp(id);
        others.put(key, new Swap(key, document.find(key, null), stamp == null ? null : StampItem.of(stamp)));
    }

    void replace(Swap swap) {
        others.put(swap.key(), swap);
    }

    void select(List<EntityNode> chosen) {
        selected = chosen.stream().map(node -> node.id).toList();
    }

    void selectStamp(String id) {
        selectedStamp = id;
    }

    static String describe(List<EntityNode> some) {
        return some.size() == 1 ? some.get(0).describe() : String.format(Locale.ROOT, "%,d entities", some.size());
    }

    private static List<EntityNode> requireAny(List<EntityNode> some) {
        if (some.isEmpty()) {
            throw new InputException("nothing is selected");
        }
        return some;
    }

    /** Returns its root. */
    EntityNode take(Group group) {
        if (taken.containsKey(group.id())) {
            return node(group.id());
        }
        taken.put(group.id(), group);
        EntityNode root = EntityNode.of(group, level);
        root.tree().forEach(node -> nodes.put(node.id, node));
        return root;
    }

    /** Records with no id and the same text are told apart only by their order, so none may change unless all get ids. */
    private void pinTwins() {
        for (Group group : List.copyOf(taken.values())) {
            if (!group.gives(group.id())) {
                List<Group> twins = document.groups(group.file()).stream()
                        .filter(other -> other.text().equals(group.text()))
                        .toList();
                if (twins.size() > 1) {
                    twins.forEach(this::pin);
                }
            }
        }
    }

    /** The line is read back, so that nothing is kept which could not be. */
    private Group write(EntityRecord record, List<Long> ids, String layerName) {
        Layer layer = document.layers().named(layerName);
        if (layer.cells().isStacked() && Records.flat(record).stream().anyMatch(Records::isOnGround)) {
            throw new InputException("the layer “" + layerName + "” is stacked, so nothing in it can be on the ground");
        }
        if (layersWritten.add(layerName)) {
            require(layer.settingsFile(), ExportFolder.newLayer(layerName));
        }
        Map<String, String> outlines = document.codec().outlinesOf(record);
        outlines.forEach(this::require);
        document.expect(outlines);
        Transform place = layer.cells().wrapped(record.transform());
        String file = layer.fileOf(place);
        String text = document.codec().write(record.placed(place), ids);
        return new Group(file, layerName, document.codec().readGroup(file, text, ids.get(0)));
    }

    private void require(String file, String text) {
        Key key = Key.ofFile(file);
        if (!others.containsKey(key) && document.find(key, null) == null) {
            others.put(key, new Swap(key, null, new WholeFile(file, text)));
        }
    }

    private void checkKeys(EntityNode root, @Nullable Group before, Set<String> newKeys) {
        String key = root.own.key();
        if (key != null && (before == null || !key.equals(before.record().key()))) {
            level.requireAllKeys();
            Group holder = document.withKey(key);
            if (!newKeys.add(key) || (holder != null && holder.id() != root.id && stillHas(holder, key))) {
                throw taken(key, holder == null ? "another entity" : holder.describe() + " in " + holder.file());
            }
        }
        for (EntityNode parent : root.tree()) {
            Set<String> ofChildren = new HashSet<>();
            for (EntityNode child : parent.children) {
                if (child.own.key() != null && !ofChildren.add(child.own.key())) {
                    throw taken(child.own.key(), "another child of " + parent.describe());
                }
            }
        }
    }

    private boolean stillHas(Group holder, String key) {
        EntityNode now = nodes.get(holder.id());
        return !taken.containsKey(holder.id()) || (now != null && now.parent == null && key.equals(now.own.key()));
    }

    private static InputException taken(String key, String holder) {
        return new InputException("the key “" + key + "” is that of " + holder);
    }
}
