package dev.vicinity.editor.internal.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.vicinity.authoring.Records;
import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.editor.internal.command.Command;
import dev.vicinity.editor.internal.command.Draft;
import dev.vicinity.editor.internal.command.EntityNode;
import dev.vicinity.editor.internal.form.Lines;
import dev.vicinity.editor.internal.form.Numbers;
import dev.vicinity.editor.internal.form.Part;
import dev.vicinity.editor.internal.index.ProjectFiles;
import dev.vicinity.editor.internal.session.Messages;
import dev.vicinity.editor.internal.session.OpenMap;
import dev.vicinity.editor.internal.tool.PickTool;
import dev.vicinity.editor.internal.tool.Toolbox;
import dev.vicinity.info.FieldInfo;
import dev.vicinity.info.FieldInfo.Kind;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.awt.Color;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The control that fits a field or an attribute. */
final class ValueLines {
    private static final double LABEL = 84;
    private static final List<String> AXES = List.of("x", "y", "z");

    /** Where a field holds nothing, it gets the first of these that it takes. */
    private static final List<Kind> USUAL =
            List.of(Kind.CHOICE, Kind.NUMBER, Kind.FLAG, Kind.TEXT, Kind.COLOUR, Kind.ENTITY, Kind.VECTOR, Kind.TABLE);

    private final Toolbox tools;
    private final Popups popups;
    private final FieldInfo field;
    private final List<Long> ids;
    private final boolean differs;
    private final Function<EntityNode, @Nullable Object> valueOf;
    private final BiFunction<List<Long>, @Nullable Object, Command> setting;

    /** {@code field} is that of the first entity of the selection, and {@code valueOf} gives any one's value. */
    ValueLines(
            Toolbox tools,
            Popups popups,
            FieldInfo field,
            Function<EntityNode, @Nullable Object> valueOf,
            BiFunction<List<Long>, @Nullable Object, Command> setting) {
        this.tools = tools;
        this.popups = popups;
        this.field = field;
        this.valueOf = valueOf;
        this.setting = setting;
        ids = tools.editor.selection.ids();
        differs = differ(tools.editor.selection.nodes(), valueOf);
    }

    static boolean differ(List<EntityNode> nodes, Function<EntityNode, @Nullable Object> value) {
        Object ofFirst = value.apply(nodes.get(0));
        return nodes.stream().anyMatch(node -> !Objects.equals(value.apply(node), ofFirst));
    }

    /** {@code removal} is the name of the choice that sets null. */
    void addTo(Lines lines, String removal) {
        Kind kind = kind();
        List<Part> parts = new ArrayList<>();
        parts.add(new Part.Text(LABEL, field.name(), field.isSet() ? Palette.TEXT : Palette.MUTED, false));
        List<EntityRef> targets = kind == Kind.TABLE && !differs ? entitiesIn(field.value()) : null;
        if (targets == null || targets.isEmpty()) {
            parts.addAll(control(kind));
        } else {
            parts.add(Part.label(0, Messages.counted(targets.size(), "entity", "entities")));
        }
        if (targets != null) {
            parts.add(Part.button(
                    50,
                    "Pick",
                    () -> pick(target -> Values.of(
                            Stream.concat(targets.stream(), Stream.of(target)).toList()))));
        }
        parts.add(Part.quiet(22, "…", () -> popups.menu(menu -> more(menu, kind, removal))));
        lines.add(parts);
        for (EntityRef target : requireNonNullElse(targets, List.<EntityRef>of())) {
            lines.add(
                    Part.gap(LABEL),
                    nameOf(target),
                    Part.quiet(
                            22,
                            "×",
                            () -> set(Values.of(requireNonNull(targets).stream()
                                    .filter(other -> !other.equals(target))
                                    .toList()))));
        }
    }

    /** Null unless a value is a list of entities, or could become one. */
    private static @Nullable List<EntityRef> entitiesIn(@Nullable Object value) {
        Table table = value instanceof Table given ? given : Table.EMPTY;
        List<EntityRef> all = IntStream.rangeClosed(1, table.size())
                .mapToObj(table::get)
                .filter(EntityRef.class::isInstance)
                .map(EntityRef.class::cast)
                .toList();
        return all.size() == table.size() ? all : null;
    }

    private Kind kind() {
        Object value = field.value();
        Set<Kind> kinds = field.kinds();
        if (value == null || kinds.contains(Kind.CHOICE)) {
            return USUAL.stream().filter(kinds::contains).findFirst().orElse(Kind.TABLE);
        }
        if (kinds.contains(Kind.COLOUR) && (Colours.isOne(value) || !kinds.contains(Kind.TEXT))) {
            return Kind.COLOUR;
        }
        if (value instanceof Table table) {
            return isVector(table) ? Kind.VECTOR : Kind.TABLE;
        }
        return value instanceof Boolean
                ? Kind.FLAG
                : value instanceof Double ? Kind.NUMBER : value instanceof EntityRef ? Kind.ENTITY : Kind.TEXT;
    }

    private List<Part> control(Kind kind) {
        Object value = differs ? null : field.value();
        ExportCodec codec = tools.editor.map.document.codec();
        return switch (kind) {
            case FLAG -> flag(Boolean.TRUE.equals(value));
            case NUMBER -> List.of(typed(value instanceof Double number ? Numbers.show(number) : "", Numbers::read));
            case TEXT -> text(value == null ? "" : value.toString());
            case CHOICE ->
                List.of(Part.button(0, value == null ? "Choose" : value.toString(), () -> offer(field.choices())));
            case COLOUR -> Colours.parts(value, ink(), popups, this::set);
            case VECTOR -> IntStream.range(0, AXES.size()).mapToObj(this::axis).toList();
            case ENTITY -> entity(value);
            case TABLE -> List.of(typed(value == null ? "" : codec.writeValue(value), codec::readValue));
        };
    }

    /** A game's field that holds no entity yet is false, so that may be set to one. */
    private List<Part> flag(boolean isOn) {
        Part toggle = Part.toggle(0, differs ? "Mixed" : isOn ? "On" : "Off", isOn, () -> set(!isOn));
        return isOn || !field.kinds().contains(Kind.ENTITY)
                ? List.of(toggle)
                : List.of(toggle, Part.button(50, "Pick", this::pick));
    }

    private List<Part> text(String text) {
        ProjectFiles project = tools.editor.map.index.projectFiles();
        List<String> files = field.name().equals("model")
                ? Stream.concat(Records.builtInModels().stream(), project.models().stream())
                        .toList()
                : field.name().equals("material") ? project.materials() : List.of();
        if (files.isEmpty()) {
            return List.of(new Part.Field(
                    0,
                    text,
                    ink(),
                    typed -> set(typed.isEmpty() && !field.kinds().contains(Kind.FLAG) ? null : typed)));
        }
        return List.of(Part.button(0, text.isEmpty() ? "Choose" : shortened(text), () -> offer(files)));
    }

    private List<Part> entity(@Nullable Object value) {
        return value instanceof EntityRef target
                ? List.of(nameOf(target), Part.button(50, "Pick", this::pick))
                : List.of(Part.button(0, "Pick an entity", this::pick));
    }

    /** A click on it flies there. */
    private Part nameOf(EntityRef target) {
        OpenMap map = tools.editor.map;
        String name = map.document.codec().nameOf(target);
        EntityNode node = name != null ? null : new Draft(map.document, map).find(target.id());
        return node == null
                ? new Part.Text(
                        0,
                        requireNonNullElse(name, "not in the map"),
                        name == null ? Palette.AMBER : Palette.TEXT,
                        false)
                : Popups.choice(node.describe(), false, () -> tools.choose(node.id));
    }

    /** Each entity keeps its other axes. */
    private Part axis(int axis) {
        List<EntityNode> nodes = tools.editor.selection.nodes();
        Function<EntityNode, Table> vector = node -> valueOf.apply(node) instanceof Table own ? own : Table.EMPTY;
        Function<Table, Object> key = table -> table.get(1) == null ? AXES.get(axis) : Integer.valueOf(axis + 1);
        Function<EntityNode, @Nullable Object> amount =
                node -> vector.apply(node).get(key.apply(vector.apply(node)));
        String shown = !(differs && differ(nodes, amount)) && amount.apply(nodes.get(0)) instanceof Double number
                ? Numbers.show(number)
                : "";
        return new Part.Field(0, shown, ink(), text -> {
            double typed = Numbers.read(text);
            tools.editor.run(draft -> {
                String done = "";
                for (EntityNode node : nodes) {
                    Table own = vector.apply(requireNonNullElse(draft.find(node.id), node));
                    done = setting.apply(List.of(node.id), own.with(key.apply(own), typed))
                            .applyTo(draft);
                }
                return nodes.size() == 1 ? done : "Set " + field.name() + " of " + nodes.size() + " entities";
            });
        });
    }

    private Part typed(String shown, Function<String, Object> read) {
        return new Part.Field(0, shown, ink(), text -> set(text.isBlank() ? null : read.apply(text)));
    }

    private void offer(List<String> choices) {
        popups.menu(menu -> choices.forEach(
                choice -> menu.add(Popups.choice(shortened(choice), choice.equals(field.value()), () -> set(choice)))));
    }

    private void more(Lines menu, Kind now, String removal) {
        menu.add(Popups.choice(removal, false, () -> set(null)));
        ExportCodec codec = tools.editor.map.document.codec();
        String json = field.value() == null ? "" : codec.writeValue(field.value());
        menu.add(Popups.choice(
                "Type it as JSON",
                false,
                () -> popups.askFor(
                        field.name(),
                        "Such as 3, true, \"text\", [1, 2] or {\"gold\": 10}",
                        json,
                        text -> tools.editor.run(setting.apply(ids, codec.readValue(text))))));
        Map<Kind, Runnable> others = new EnumMap<>(Kind.class);
        others.put(Kind.FLAG, () -> set(true));
        others.put(Kind.NUMBER, () -> set(1));
        others.put(Kind.TEXT, () -> set(""));
        others.put(Kind.VECTOR, () -> set(Table.of("x", 1, "y", 1, "z", 1)));
        others.put(Kind.ENTITY, this::pick);
        // Only a game's own field takes a flag as well. Any text would pass for a colour, and any vector for a table.
        if (field.kinds().contains(Kind.FLAG)) {
            others.put(Kind.COLOUR, () -> set("#ffffff"));
            others.put(Kind.TABLE, () -> set(Table.EMPTY));
        }
        others.forEach((kind, make) -> {
            if (kind != now && field.kinds().contains(kind)) {
                menu.add(Popups.choice(
                        "Make it " + (kind == Kind.ENTITY ? "an " : "a ")
                                + kind.name().toLowerCase(Locale.ROOT),
                        false,
                        make));
            }
        });
    }

    private void pick() {
        pick(target -> target);
    }

    private void pick(Function<EntityRef, Object> toValue) {
        tools.take(new PickTool(
                tools,
                "the entity for “" + field.name() + "”",
                id -> setting.apply(ids, toValue.apply(new EntityRef(id)))));
    }

    private void set(@Nullable Object value) {
        tools.editor.run(setting.apply(ids, value));
    }

    private Color ink() {
        return field.isSet() ? Palette.TEXT : Palette.SUBDUED;
    }

    private static String shortened(String name) {
        return name.replaceFirst("^@builtin::\\w+\\.", "");
    }

    private static boolean isVector(Table table) {
        boolean hasAxes = table.names().size() == table.size()
                ? !table.isEmpty() && AXES.containsAll(table.names())
                : table.size() == 3 && table.get(1) != null && table.get(2) != null && table.get(3) != null;
        return hasAxes && IntStream.range(0, table.size()).allMatch(i -> table.valueAt(i) instanceof Double);
    }
}
