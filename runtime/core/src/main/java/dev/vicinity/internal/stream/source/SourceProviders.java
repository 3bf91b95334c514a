package dev.vicinity.internal.stream.source;

import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.callback.Subscribers;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.option.PulledSource;
import dev.vicinity.record.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Asks the game for sources in each step. The nth entry of a provider's list is the same source from step to step. */
public final class SourceProviders implements Phase<Step> {
    private final Subscribers<Runnable> providers;
    private final Sources sources;

    public SourceProviders(Callbacks callbacks, Sources sources) {
        this.providers = new Subscribers<>(callbacks, "a source provider");
        this.sources = sources;
    }

    /** A provider that fails keeps the sources that it last gave. Returns what cancels the provider. */
    public Runnable add(Supplier<List<PulledSource>> provider) {
        List<LiveSource> list = new ArrayList<>();
        AtomicBoolean cancelled = new AtomicBoolean();
        Runnable unsubscribe = providers.add(() -> {
            List<PulledSource> given = provider.get();
            if (!cancelled.get()) {
                follow(list, given);
            }
        });
        return () -> {
            cancelled.set(true);
            unsubscribe.run();
            follow(list, List.of());
        };
    }

    @Override
    public void run(Step step) {
        providers.tell((provider, unused) -> provider.run(), 0);
    }

    private void follow(List<LiveSource> list, List<PulledSource> given) {
        for (int i = 0; i < given.size(); i++) {
            try {
                sources.checkReachable(given.get(i).position());
                LiveSource.checkFields(given.get(i).fields(), false);
            } catch (InputException e) {
                throw new InputException(e.at(i).in("sources").describe(1));
            }
        }
        while (list.size() > given.size()) {
            list.remove(list.size() - 1).remove();
        }
        for (int i = 0; i < given.size(); i++) {
            if (i == list.size()) {
                list.add(sources.add(source -> {}));
            }
            list.get(i).setPosition(given.get(i).position());
            list.get(i).offer(given.get(i).name(), given.get(i).fields());
        }
    }
}
