package dev.vicinity.editor.internal.command;

import dev.vicinity.editor.internal.document.StampItem;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import java.util.List;

/** The commands that change the terrain's stamps. */
public final class Shaping {
    private Shaping() {}

    /** It comes after all the others. */
    public record AddStamp(Stamp stamp) implements Command {
        @Override
        public String applyTo(Draft draft) {
            StoredStamp stored = StoredStamp.withNewId(nextOrder(draft), stamp);
            draft.setStamp(stored.id(), stored);
            draft.selectStamp(stored.id());
            return "Added " + StampItem.describe(stamp);
        }
    }

    public record ChangeStamp(String id, Stamp stamp) implements Command {
        @Override
        public String applyTo(Draft draft) {
            draft.setStamp(id, draft.stamp(id).with(stamp));
            return "Changed " + StampItem.describe(stamp);
        }
    }

    /** Has it apply after all the others. */
    public record RaiseStamp(String id) implements Command {
        @Override
        public String applyTo(Draft draft) {
            StoredStamp stamp = draft.stamp(id);
            draft.setStamp(id, stamp.withOrder(nextOrder(draft)));
            return "Put " + StampItem.describe(stamp.stamp()) + " over the other stamps";
        }
    }

    public record RemoveStamp(String id) implements Command {
        @Override
        public String applyTo(Draft draft) {
            Stamp stamp = draft.stamp(id).stamp();
            draft.setStamp(id, null);
            draft.select(List.of());
            return "Deleted " + StampItem.describe(stamp);
        }
    }

    private static long nextOrder(Draft draft) {
        return 1
                + draft.document.stamps().stream()
                        .mapToLong(item -> item.stored().order())
                        .max()
                        .orElse(0);
    }
}
