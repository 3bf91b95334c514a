package dev.vicinity.editor.internal.session;

import dev.vicinity.editor.internal.command.Draft;
import dev.vicinity.editor.internal.command.EntityNode;
import dev.vicinity.record.StoredStamp;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entities that are selected, or else one stamp. It follows them through releases, since it goes by the document. */
public final class Selection {
    public record State(List<Long> ids, @Nullable String stamp) {
        static final State NOTHING = new State(List.of(), null);
    }

    private final OpenMap map;
    private State state = State.NOTHING;
    private List<EntityNode> nodes = List.of();
    private List<EntityNode> tops = List.of();
    private long lookedAt = -1;
    private long revision;

    Selection(OpenMap map) {
        this.map = map;
    }

    public void set(Collection<Long> ids) {
        set(new State(ids.stream().distinct().toList(), null));
    }

    public void setStamp(String id) {
        set(new State(List.of(), id));
    }

    public void clear() {
        set(State.NOTHING);
    }

    public void add(Collection<Long> more) {
        set(Stream.concat(ids().stream(), more.stream()).toList());
    }

    public void toggle(long id) {
        if (ids().contains(id)) {
            set(ids().stream().filter(each -> each != id).toList());
        } else {
            add(List.of(id));
        }
    }

    /** Of those that the map still has. */
    public List<Long> ids() {
        refresh();
        return state.ids();
    }

    /** As they are now, and only to be read. */
    public List<EntityNode> nodes() {
        refresh();
        return nodes;
    }

    /** Those that lie under none of the others. */
    public List<EntityNode> tops() {
        refresh();
        return tops;
    }

    public @Nullable StoredStamp stamp() {
        return state.stamp() == null ? null : map.stamps.get(state.stamp());
    }

    public boolean isEmpty() {
        return ids().isEmpty() && stamp() == null;
    }

    /** It grows whenever what is selected may have changed. */
    public long revision() {
        refresh();
        return revision;
    }

    State state() {
        return state;
    }

    void set(State next) {
        state = next;
        lookedAt = -1;
    }

    private void refresh() {
        if (lookedAt != map.document.revision() && !map.isBusy) {
            lookedAt = map.document.revision();
            revision++;
            Draft view = new Draft(map.document, map);
            nodes = state.ids().stream()
                    .map(view::find)
                    .filter(Objects::nonNull)
                    .toList();
            state = new State(nodes.stream().map(node -> node.id).toList(), state.stamp());
            tops = view.topsOf(state.ids());
        }
    }
}
