package dev.vicinity.editor.internal.page;

import dev.vicinity.editor.internal.form.Lines;
import dev.vicinity.editor.internal.form.Numbers;
import dev.vicinity.editor.internal.form.Part;
import dev.vicinity.editor.internal.index.Search;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.Messages;
import dev.vicinity.editor.internal.tool.Toolbox;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.model.Unit;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.joml.Vector3d;

/** The search over the whole map. */
public final class FindPage {
    private final Toolbox tools;
    private String query = "";

    /** Enter was pressed, perhaps before there was a result. */
    private boolean goesToTheFirst;

    /** The last results, which stay while the same text is searched for again. */
    private List<Search.Hit> found = List.of();

    private List<Search.Hit> shown = List.of();

    public FindPage(Toolbox tools) {
        this.tools = tools;
    }

    static String away(double metres) {
        return metres < 1
                ? "here"
                : metres < 1000 ? Math.round(metres) + " m" : Numbers.show(Unit.rounded(metres / 1000, 2)) + " km";
    }

    public void addTo(Lines lines) {
        Editor editor = tools.editor;
        Vector3d eye = editor.viewer.position();
        lines.add(new Part.Filter(0, query, "A name, key or component", this::setQuery, () -> goesToTheFirst = true));
        Search search = editor.inquiries.search(query, eye);
        if (search == null) {
            lines.note("It looks through the whole map, loaded or not. Click a result to fly there.");
            return;
        }
        List<Search.Hit> hits = search.hits();
        if ((search.isDone() || hits.size() >= shown.size()) && !hits.equals(found)) {
            found = hits;
            // They are put in order once, so that they keep still while the camera flies.
            shown = hits.stream()
                    .sorted(Comparator.comparing((Search.Hit hit) -> !hit.name().equalsIgnoreCase(query.strip())
                                    && !hit.why().equalsIgnoreCase(query.strip()))
                            .thenComparingDouble(hit -> hit.position().distance(eye.x, 0, eye.z)))
                    .toList();
        }
        if (goesToTheFirst && (search.isDone() || !shown.isEmpty())) {
            goesToTheFirst = false;
            shown.stream().limit(1).forEach(this::choose);
        }
        String count = shown.size() == Search.MOST_HITS ? "The first " + shown.size() : shown.size() + " found";
        lines.add(
                Part.label(0, search.isDone() ? count : count + ", searching…"),
                shown.size() < 2
                        ? Part.gap(76)
                        : Part.button(76, "Select all", () -> {
                            editor.selection.set(
                                    shown.stream().map(Search.Hit::id).toList());
                            editor.messages.say("Selected "
                                    + Messages.counted(editor.selection.ids().size(), "entity", "entities"));
                        }));
        if (search.fault() != null) {
            lines.paragraph(search.fault(), Palette.AMBER);
        } else if (editor.map.index.progress() < 1) {
            lines.paragraph("The map is still being indexed, so some may be missing.", Palette.AMBER);
        }
        Set<Long> selected = new HashSet<>(editor.selection.ids());
        for (Search.Hit hit : shown) {
            String name = hit.name().isEmpty() ? "no name" : hit.name();
            String distance =
                    away(Math.hypot(hit.position().x() - eye.x, hit.position().z() - eye.z));
            lines.add(new Part.Entry(
                    0,
                    hit.why().isEmpty() ? name : name + " · " + hit.why(),
                    distance,
                    selected.contains(hit.id()),
                    () -> choose(hit)));
        }
    }

    private void setQuery(String text) {
        if (!text.equals(query)) {
            found = List.of();
            shown = found;
            goesToTheFirst = false;
        }
        query = text;
    }

    private void choose(Search.Hit hit) {
        // Reading its file tells the document where it is.
        tools.editor.map.document.page(hit.file());
        tools.choose(hit.id());
    }
}
