package dev.vicinity.editor.internal.session;

import com.jme3.asset.AssetManager;
import dev.vicinity.authoring.ArtScale;
import dev.vicinity.editor.internal.index.Partition;
import dev.vicinity.editor.internal.index.Search;
import dev.vicinity.editor.internal.index.Survey;
import dev.vicinity.editor.internal.stage.Workers;
import java.io.UncheckedIOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The questions about the whole map, which other threads answer: the search, and the partition. */
public final class Inquiries implements AutoCloseable {
    private final OpenMap map;
    private final Messages messages;
    private final ArtScale scale;
    private final ExecutorService searcher = Workers.named("vicinity-search");
    private final ExecutorService surveyor = Workers.named("vicinity-survey");

    private @Nullable Search search;
    private long searchedAt;
    private @Nullable Future<Partition> survey;
    private @Nullable Partition partition;
    private Partition.@Nullable Request surveyed;
    private long surveyedAt;

    Inquiries(OpenMap map, AssetManager assets, Messages messages) {
        this.map = map;
        this.messages = messages;
        scale = new ArtScale(assets);
    }

    /** The search for a text, which begins anew if that or the map has changed. It never waits. Null for a blank text. */
    public @Nullable Search search(String query, Vector3dc viewer) {
        Search last = search;
        if (last != null && last.query.equals(query) && (searchedAt == revision() || !last.isDone())) {
            return last;
        }
        if (last != null) {
            last.cancel();
        }
        searchedAt = revision();
        search = query.isBlank() || map.isBusy
                ? null
                : new Search(
                        query, viewer, map.document, map.index, map.authoring().skimmer(map.document.folder));
        if (search != null) {
            searcher.execute(search);
        }
        return search;
    }

    /** The last that was worked out, which may be for an earlier request. It has a newer one made if need be, and never waits. */
    public @Nullable Partition partition(Partition.Request request) {
        Future<Partition> running = survey;
        if (running != null && running.isDone()) {
            survey = null;
            try {
                partition = Workers.await(running);
            } catch (UncheckedIOException e) {
                messages.warn("The partition cannot be shown: " + e.getMessage());
            }
        }
        if (survey == null && !map.isBusy && (!request.equals(surveyed) || surveyedAt != revision())) {
            surveyed = request;
            surveyedAt = revision();
            survey = surveyor.submit(new Survey(request, map.document, map.index, scale));
        }
        return partition;
    }

    public boolean isSurveying() {
        return survey != null;
    }

    @Override
    public void close() {
        if (search != null) {
            search.cancel();
        }
        Workers.end(searcher);
        Workers.end(surveyor);
        scale.close();
    }

    private long revision() {
        return map.document.revision() + map.index.revision();
    }
}
