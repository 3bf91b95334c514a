package dev.vicinity.editor.internal.page;

import dev.vicinity.authoring.Records;
import dev.vicinity.editor.internal.command.Template;
import dev.vicinity.editor.internal.form.Lines;
import dev.vicinity.editor.internal.form.Numbers;
import dev.vicinity.editor.internal.form.Part;
import dev.vicinity.editor.internal.index.ProjectFiles;
import dev.vicinity.editor.internal.tool.BrushTool;
import dev.vicinity.editor.internal.tool.Options;
import dev.vicinity.editor.internal.tool.PlaceTool;
import dev.vicinity.editor.internal.tool.Toolbox;
import dev.vicinity.info.ModelBounds;
import dev.vicinity.inspector.internal.model.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The palette: the project's prefabs and models, the built-in ones, and how they are put down. */
public final class AddPage {
    private static final double LABEL = 64;

    private enum Mode {
        PLACE,
        STREW,
        ERASE
    }

    private final Toolbox tools;

    /** Each thing keeps its own, since art comes in any unit. */
    private final Map<Template, Double> sizes = new HashMap<>();

    private Mode mode = Mode.PLACE;
    private @Nullable Template last;
    private String filter = "";
    private boolean isSolid = true;

    public AddPage(Toolbox tools) {
        this.tools = tools;
    }

    public void addTo(Lines lines, Popups popups) {
        Options options = tools.options;
        lines.add(mode(Mode.PLACE, "Place"), mode(Mode.STREW, "Strew"), mode(Mode.ERASE, "Erase"));
        lines.add(
                Part.label(LABEL, "In layer"),
                Part.button(
                        0,
                        options.layer,
                        () -> LayersPage.choose(tools.editor, popups, options.layer, layer -> {
                            options.layer = layer;
                            tools.editor.messages.say("What is added now goes into the layer “" + layer + "”");
                            return true;
                        })),
                Part.toggle(52, "Solid", isSolid, this::toggleSolid));
        if (mode != Mode.PLACE) {
            addSetting(lines, "Radius", "m", options.brushRadius, 1, 200, to -> options.brushRadius = to);
        }
        if (mode == Mode.STREW) {
            addSetting(lines, "Spacing", "m", options.brushSpacing, 0.2, 100, to -> options.brushSpacing = to);
            addSetting(
                    lines,
                    "Sizes ±",
                    "%",
                    100 * options.brushVariation,
                    0,
                    90,
                    to -> options.brushVariation = to / 100);
        }
        lines.add(
                new Part.Filter(0, filter, "Filter", text -> filter = text, () -> {}),
                Part.label(40, "Size ×"),
                Part.number(52, last == null ? 1 : sizes.getOrDefault(last, 1.0), this::setSize));
        ProjectFiles project = tools.editor.map.index.projectFiles();
        int before = lines.count();
        addSection(lines, "Prefabs", project.prefabs().keySet().stream().map(Template::prefab));
        addSection(lines, "Models", project.models().stream().map(Template::model));
        addSection(
                lines,
                "Built in",
                Stream.concat(
                        Records.builtInModels().stream().map(Template::model),
                        Stream.of(Template.LIGHT, Template.EMPTY)));
        if (lines.count() == before) {
            lines.note("Nothing has that in its name.");
        } else if (project.models().isEmpty()) {
            lines.note("The .glb, .gltf and .j3o files in the project’s folder show here too.");
        }
    }

    private Part mode(Mode choice, String label) {
        return Part.toggle(0, label, mode == choice, () -> {
            mode = choice;
            if (last == null) {
                tools.editor.messages.say("Now choose what to " + label.toLowerCase(Locale.ROOT) + ", in the list");
            } else {
                take(last);
            }
        });
    }

    private void toggleSolid() {
        isSolid = !isSolid;
        tools.editor.messages.say(
                isSolid
                        ? "A model that is added now gets a collider of its shape"
                        : "A model that is added now gets no collider");
        if (last != null && inHand() != null) {
            take(last);
        }
    }

    private void setSize(double factor) {
        if (last == null) {
            tools.editor.messages.say("First choose, in the list, what is to have that size");
            return;
        }
        sizes.put(last, Numbers.within(factor, 0.001, 1000));
        tools.editor.messages.say("“" + last.label() + "” is now added at " + Numbers.show(factor) + " times its size");
        take(last);
    }

    private @Nullable Template inHand() {
        Template held = tools.tool() instanceof PlaceTool place
                ? place.template
                : tools.tool() instanceof BrushTool brush ? brush.template : null;
        return held == null ? null : held.withSolid(false).withSize(1);
    }

    private static void addSetting(
            Lines lines, String label, String unit, double value, double least, double most, DoubleConsumer set) {
        DoubleFunction<Runnable> step = factor -> () -> set.accept(Math.max(
                least, Math.min(Unit.rounded(Math.max(value, unit.equals("%") ? 4 : 0) * factor, 2), most)));
        lines.add(
                Part.label(LABEL, label),
                Part.number(0, value, to -> set.accept(Numbers.within(to, least, most))),
                Part.label(16, unit),
                Part.button(28, "−", step.apply(0.8)),
                Part.button(28, "+", step.apply(1.25)));
    }

    private void addSection(Lines lines, String title, Stream<Template> all) {
        String wanted = filter.strip().toLowerCase(Locale.ROOT);
        List<Template> shown = all.filter(
                        each -> (each.file().startsWith("@") ? each.label() : each.label() + each.file())
                                .toLowerCase(Locale.ROOT)
                                .contains(wanted))
                .toList();
        if (!shown.isEmpty()) {
            lines.add(Part.label(0, title));
        }
        Template inHand = inHand();
        for (Template each : shown) {
            String folder = each.file().substring(0, Math.max(0, each.file().lastIndexOf('/')));
            lines.add(new Part.Entry(
                    0,
                    each.label(),
                    folder.substring(folder.lastIndexOf('/') + 1),
                    each.equals(inHand),
                    () -> take(each)));
        }
    }

    private void take(Template template) {
        // If it is refused, the next click must not put down what was in hand before.
        tools.putAway();
        last = null;
        Template chosen = template.withSolid(isSolid).withSize(sizes.getOrDefault(template, 1.0));
        if (mode != Mode.ERASE
                && template.kind() == Template.Kind.MODEL
                && !template.file().startsWith("@")) {
            sayHowLarge(chosen);
        }
        tools.take(
                mode == Mode.PLACE ? new PlaceTool(tools, chosen) : new BrushTool(tools, chosen, mode == Mode.ERASE));
        last = template;
    }

    /** It refuses a model that cannot be loaded. */
    private void sayHowLarge(Template model) {
        ModelBounds box = tools.editor.map.world.art().bounds(model.file());
        Vector3d metres = new Vector3d(box.max()).sub(box.min()).mul(model.size());
        tools.editor.messages.say(
                "“" + model.label() + "” is " + Numbers.show(metres.x) + " by " + Numbers.show(metres.z) + " m, and "
                        + Numbers.show(metres.y) + " m high. Size, above the list, changes that");
    }
}
