package dev.vicinity.network.internal.peer;

import dev.vicinity.internal.stamp.StampBook;
import dev.vicinity.internal.stamp.StampCodec;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.record.StoredStamp;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells every client of all the server's stamps, wherever they lie, since the ground's height is known everywhere. */
public final class StampFeed {
    private final StampBook book;
    private final Set<String> changed = new LinkedHashSet<>();

    /** The message for a newcomer, until a stamp changes. */
    private byte @Nullable [] whole;

    private long revision;

    public StampFeed(StampBook book) {
        this.book = book;
        book.listen(ids -> {
            changed.addAll(ids);
            whole = null;
            revision++;
        });
    }

    /** It grows with each change. */
    public long revision() {
        return revision;
    }

    public void welcome(Visitor visitor) {
        if (whole == null) {
            whole = message(true, book.idsApartFromFile());
        }
        visitor.send(whole);
    }

    /** Sends the changes of a tick. */
    public void update(Supplier<List<Visitor>> visitors) {
        if (!changed.isEmpty()) {
            List<Visitor> welcomed =
                    visitors.get().stream().filter(Visitor::isWelcome).toList();
            if (!welcomed.isEmpty()) {
                byte[] message = message(false, changed);
                welcomed.forEach(visitor -> visitor.send(message));
            }
            changed.clear();
        }
    }

    private byte[] message(boolean isWhole, Collection<String> ids) {
        List<StoredStamp> stamps =
                ids.stream().map(book::get).filter(Objects::nonNull).toList();
        List<String> removed = ids.stream().filter(id -> book.get(id) == null).toList();
        return Codec.encode(new ToClient.Stamps(isWhole, new Blob(StampCodec.encode(stamps)), removed));
    }
}
