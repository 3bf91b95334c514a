package dev.vicinity.editor.internal.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.vicinity.Authoring;
import dev.vicinity.authoring.Records;
import dev.vicinity.editor.internal.command.Arranging;
import dev.vicinity.editor.internal.command.EntityNode;
import dev.vicinity.editor.internal.command.Hierarchy;
import dev.vicinity.editor.internal.command.MakePrefab;
import dev.vicinity.editor.internal.command.Properties;
import dev.vicinity.editor.internal.form.Lines;
import dev.vicinity.editor.internal.form.Numbers;
import dev.vicinity.editor.internal.form.Part;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.Messages;
import dev.vicinity.editor.internal.tool.PickTool;
import dev.vicinity.editor.internal.tool.Toolbox;
import dev.vicinity.info.FieldInfo;
import dev.vicinity.info.FieldInfo.Kind;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** All that the selected entities hold. Of several it shows what they share, and sets each. */
public final class EntitySheet {

    private static final double SHORT_LABEL = 56;
    private static final String PREFABS = "prefabs/";
    private static final int MOST_CHILDREN = 200;
    private static final Set<Kind> ANY = EnumSet.complementOf(EnumSet.of(Kind.CHOICE));

    /** Those that say what a component is come first. */
    private static final Set<String> LEADING_FIELDS = Set.of("model", "shape", "type", "file", "preset", "clip");

    /** A map has one terrain, which is the script's. */
    private static final String TERRAIN = "TerrainStream";

    private final Toolbox tools;
    private final Editor editor;
    private final Popups popups;
    private final List<EntityNode> nodes;
    private final List<Long> ids;
    private final EntityNode first;

    public EntitySheet(Toolbox tools, Popups popups) {
        this.tools = tools;
        this.popups = popups;
        editor = tools.editor;
        nodes = editor.selection.nodes();
        ids = editor.selection.ids();
        first = nodes.get(0);
    }

    public void addTo(Lines lines) {
        lines.add(Part.heading(title()), Part.button(56, "Fly to", tools::frame));
        lines.add(
                Part.button(0, "Duplicate", tools::duplicate),
                Part.button(58, "Delete", tools::delete),
                Part.button(0, "Make prefab", this::askForPrefab));
        addIdentity(lines);
        addTransform(lines);
        addComponents(lines);
        addAttributes(lines);
        if (nodes.size() == 1 && !first.children().isEmpty()) {
            lines.add(Part.heading("Children"));
            first.children().stream()
                    .limit(MOST_CHILDREN)
                    .forEach(child -> lines.add(Popups.choice(child.describe(), false, () -> select(child))));
        }
    }

    private void addIdentity(Lines lines) {
        lines.add(
                Part.label(SHORT_LABEL, "Name"),
                Part.field(
                        0,
                        differ(node -> node.own().name()) ? "" : first.own().name(),
                        name -> editor.run(new Properties.Rename(ids, name))));
        if (nodes.size() == 1) {
            lines.add(
                    Part.label(SHORT_LABEL, "Key"),
                    Part.field(
                            0,
                            requireNonNullElse(first.own().key(), ""),
                            key -> editor.run(new Properties.SetKey(first.id, key.isBlank() ? null : key))));
        }
        lines.add(
                Part.label(SHORT_LABEL, "Layer"),
                Part.button(
                        0,
                        differ(EntityNode::layer) ? "Mixed" : first.layer(),
                        () -> LayersPage.choose(
                                editor,
                                popups,
                                first.layer(),
                                layer -> editor.run(new Hierarchy.SetLayer(ids, layer)))));
        EntityNode parent = first.parent();
        boolean isMixed = differ(node -> node.parent() == null ? 0 : node.parent().id);
        List<Part> line = new ArrayList<>(List.of(Part.label(SHORT_LABEL, "Parent")));
        line.add(
                parent == null || isMixed
                        ? Part.label(0, isMixed ? "Mixed" : "None")
                        : Popups.choice(parent.describe(), false, () -> select(parent)));
        line.add(Part.button(
                50,
                "Pick",
                () -> tools.take(new PickTool(tools, "the new parent", id -> new Hierarchy.SetParent(ids, id)))));
        if (parent != null || isMixed) {
            line.add(Part.quiet(22, "×", () -> editor.run(new Hierarchy.SetParent(ids, null))));
        }
        lines.add(line);
        String prefab = Records.prefabOf(first.own());
        if (prefab != null && !differ(node -> Records.prefabOf(node.own()))) {
            lines.add(
                    Part.label(SHORT_LABEL, "Prefab"),
                    Part.text(prefab.replace(".prefab.json", "")),
                    Part.button(66, "Unpack", () -> editor.run(new MakePrefab.Unpack(ids))));
        }
    }

    private void addTransform(Lines lines) {
        addVector(lines, "Position", Transform::position, (old, to) -> old.withPosition(to.x, to.y, to.z));
        addVector(
                lines,
                "Rotation",
                EntitySheet::degreesOf,
                (old, to) -> old.withRotation(Transform.eulerDegrees(to.x, to.y, to.z)));
        addVector(lines, "Scale", Transform::scale, (old, to) -> old.withScale(to.x, to.y, to.z));
        boolean onGround = nodes.stream().allMatch(node -> Records.isOnGround(node.own()));
        lines.add(
                Part.gap(SHORT_LABEL),
                Part.toggle(0, "Follows ground", onGround, () -> editor.run(new Arranging.SetOnGround(ids, !onGround))),
                Part.button(66, "Drop", tools::dropToGround));
    }

    private void addVector(
            Lines lines,
            String label,
            Function<Transform, Vector3d> get,
            BiFunction<Transform, Vector3d, Transform> set) {
        List<Part> line = new ArrayList<>(List.of(Part.label(SHORT_LABEL, label)));
        for (int axis : List.of(0, 1, 2)) {
            Function<EntityNode, Double> number =
                    node -> get.apply(node.own().transform()).get(axis);
            Function<EntityNode, String> shown = number.andThen(Numbers::show);
            // Equal numbers are far quicker to compare than to write.
            boolean isMixed = differ(number::apply) && differ(shown::apply);
            line.add(Part.field(0, isMixed ? "" : shown.apply(first), text -> {
                double value = Numbers.read(text);
                editor.run(draft -> {
                    new Arranging.SetTransform(
                                    ids, old -> set.apply(old, get.apply(old).setComponent(axis, value)))
                            .applyTo(draft);
                    return "Set the " + label.toLowerCase(Locale.ROOT) + " of " + title();
                });
            }));
        }
        lines.add(line);
    }

    private void addComponents(Lines lines) {
        Authoring authoring = editor.map.authoring();
        List<String> shared = Records.types(first.own()).stream()
                .filter(type ->
                        nodes.stream().allMatch(node -> node.own().components().get(type) != null))
                .sorted(Comparator.comparing(type -> !type.equals("Model")))
                .toList();
        for (String type : shared) {
            lines.add(
                    Part.heading(type),
                    Part.quiet(22, "×", () -> editor.run(new Properties.RemoveComponent(ids, type))));
            if (!authoring.types().contains(type)) {
                lines.paragraph("The level defines no such type.", Palette.AMBER);
            }
            Function<EntityNode, Table> stored =
                    node -> (Table) requireNonNull(node.own().components().get(type));
            List<FieldInfo> fields = new ArrayList<>(authoring.fields(type, stored.apply(first)));
            fields.sort(Comparator.comparing(field -> !LEADING_FIELDS.contains(field.name())));
            Map<String, @Nullable Object> defaults = new HashMap<>();
            authoring.fields(type, Table.EMPTY).forEach(field -> defaults.put(field.name(), field.value()));
            for (FieldInfo field : fields) {
                new ValueLines(
                                tools,
                                popups,
                                field,
                                node -> {
                                    Object own = stored.apply(node).get(field.name());
                                    return own != null ? own : defaults.get(field.name());
                                },
                                (some, value) -> new Properties.SetField(some, type, field.name(), value))
                        .addTo(lines, "Back to its default");
            }
        }
        lines.add(
                Part.button(
                        0,
                        "Add component",
                        () -> popups.menu(menu -> authoring.types().stream()
                                .filter(type -> !shared.contains(type) && !type.equals(TERRAIN))
                                .sorted(Comparator.comparing(type -> !authoring.isTheGames(type)))
                                .forEach(type -> menu.add(new Part.Entry(
                                        0,
                                        type,
                                        authoring.isTheGames(type) ? "the level’s" : "",
                                        false,
                                        () -> editor.run(new Properties.AddComponent(ids, type))))))),
                Part.button(0, "Add attribute", this::askForAttribute));
    }

    private void addAttributes(Lines lines) {
        Table attributes = first.own().attributes();
        if (!attributes.isEmpty()) {
            lines.add(Part.heading("Attributes"));
        }
        for (String name : attributes.names()) {
            FieldInfo field = new FieldInfo(name, attributes.get(name), true, ANY, List.of());
            new ValueLines(
                            tools,
                            popups,
                            field,
                            node -> node.own().attributes().get(name),
                            (some, value) -> new Properties.SetAttribute(some, name, value))
                    .addTo(lines, "Remove");
        }
    }

    private void askForAttribute() {
        Map<String, Object> firstValues = new LinkedHashMap<>();
        firstValues.put("A text", "");
        firstValues.put("A number", 0);
        firstValues.put("A flag, or an entity", false);
        firstValues.put("A colour", "#ffffff");
        firstValues.put("A vector", Table.of("x", 0, "y", 0, "z", 0));
        popups.menu(menu -> firstValues.forEach((kind, value) -> menu.add(Popups.choice(
                kind,
                false,
                () -> popups.askFor("New attribute", "Its name", "", name -> {
                    if (name.isBlank() || first.own().attributes().get(name.strip()) != null) {
                        throw new InputException(
                                name.isBlank() ? "an attribute needs a name" : "it has that attribute already");
                    }
                    return editor.run(new Properties.SetAttribute(ids, name.strip(), value));
                })))));
    }

    private void askForPrefab() {
        String stem = (nodes.size() > 1 || first.own().name().isBlank()
                ? "group"
                : first.own().name().replaceAll("[^\\p{L}\\p{N}]+", "-"));
        String free = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> number == 1 ? stem : stem + "-" + number)
                .filter(name -> !Files.exists(editor.map.project().resolve(PREFABS + name + ".prefab.json")))
                .findFirst()
                .orElseThrow();
        popups.askFor(
                "Make a prefab",
                "Its name. It goes into the project’s folder " + PREFABS + ", and joins the palette.",
                free,
                file -> {
                    boolean isMade =
                            editor.run(new MakePrefab(ids, file.contains("/") ? file : PREFABS + file.strip()));
                    editor.map.index.lookAgain();
                    return isMade;
                });
    }

    private void select(EntityNode node) {
        if (tools.tool() instanceof PickTool) {
            tools.choose(node.id);
        } else {
            editor.selection.set(List.of(node.id));
        }
    }

    private boolean differ(Function<EntityNode, @Nullable Object> value) {
        return ValueLines.differ(nodes, value);
    }

    private String title() {
        return nodes.size() == 1 ? first.describe() : Messages.counted(nodes.size(), "entity", "entities");
    }

    /** The inverse of {@link Transform#eulerDegrees}. Straight up or down about z, all the turn counts as one about y. */
    private static Vector3d degreesOf(Transform t) {
        double sine = 2 * (t.qx() * t.qy() + t.qz() * t.qw());
        Vector3d radians = Math.abs(sine) > 1 - 1e-12
                ? new Vector3d(0, Math.signum(sine) * 2 * Math.atan2(t.qx(), t.qw()), Math.copySign(Math.PI / 2, sine))
                : new Vector3d(
                        Math.atan2(
                                2 * (t.qx() * t.qw() - t.qy() * t.qz()), 1 - 2 * (t.qx() * t.qx() + t.qz() * t.qz())),
                        Math.atan2(
                                2 * (t.qy() * t.qw() - t.qx() * t.qz()), 1 - 2 * (t.qy() * t.qy() + t.qz() * t.qz())),
                        Math.asin(sine));
        return radians.mul(1e6 * 180 / Math.PI).round().div(1e6);
    }
}
