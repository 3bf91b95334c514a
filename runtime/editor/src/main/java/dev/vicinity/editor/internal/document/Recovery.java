package dev.vicinity.editor.internal.document;

import dev.vicinity.record.InputException;
import java.util.List;

/** The unsaved work that an earlier editor left in the journal. */
public final class Recovery {
    private final Document document;
    private List<Journal.Entry> entries;

    public Recovery(Document document) {
        this.document = document;
        entries = document.journal.read();
    }

    /** How many changes wait for an answer. */
    public int count() {
        return entries.size();
    }

    /** Makes them unsaved changes again. It is all or none, since one may be half of a move, so a fault leaves them waiting. */
    public void restore() {
        try {
            for (Journal.Entry entry : entries) {
                Item mine = entry.mine() == null ? null : document.parse(entry.key(), entry.mine());
                document.unsaved.put(new Unsaved.Change(entry.key(), entry.base(), mine));
                document.note(mine);
            }
        } catch (InputException e) {
            entries.forEach(entry -> document.unsaved.put(new Unsaved.Change(entry.key(), null, null)));
            throw e;
        }
        entries = List.of();
        document.tellReloaded();
    }

    public void discard() {
        document.journal.write(entries.stream()
                .map(entry -> new Unsaved.Change(entry.key(), null, null))
                .toList());
        entries = List.of();
    }

    /** Drops this editor's own unsaved changes, as it closes. */
    public void abandonUnsaved() {
        document.unsaved.forgetAll();
    }
}
