package dev.vicinity.living;

import dev.vicinity.Component;
import dev.vicinity.internal.entity.Types;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.living.internal.animation.AnimationHost;
import dev.vicinity.living.internal.animation.AnimatorPresenter;
import dev.vicinity.record.InputException;
import java.util.List;

/** The calls of {@code Animator} components. Their fields are set and read as any component's are. */
public final class Animators {
    /** The name of the component type. */
    public static final String TYPE = AnimatorPresenter.TYPE;

    /** The event that an entity's scripts get when a clip that does not loop has ended. Its argument is the clip's name. */
    public static final String ENDED = AnimatorPresenter.ENDED;

    private final AnimatorPresenter presenter;
    private final Types types;
    private boolean closing;

    Animators(ModuleHost host) {
        types = host.entities().types;
        presenter = new AnimatorPresenter(new AnimationHost(host.entities(), host.assets(), (entity, model) -> {
            if (!closing) {
                host.drawWith(entity, model);
            }
        }));
        // This comes before the presenter's own end, at which no art can be loaded any more.
        host.onClose(() -> closing = true);
        host.present(presenter, AnimatorPresenter.FIELDS);
        host.entities().components.completeEditsWith(TYPE, presenter::completeEdit);
        host.listen(presenter);
        host.prepareWith(presenter::preload);
    }

    /** Whether a component is an {@code Animator}, and not of a type that the game has given that name. */
    public boolean isAnimator(Component component) {
        return component.type().equals(TYPE) && !types.isTheGames(TYPE);
    }

    /** The names of the clips that an animator can play, sorted. */
    public List<String> clips(Component animator) {
        return presenter.clips(idOf(animator));
    }

    /** Plays a clip with no fade. */
    public void play(Component animator, String clip) {
        play(animator, clip, 0);
    }

    /**
     * Plays a clip from its start, and blends into it over {@code fade} seconds. A looping clip that is playing already just goes on.
     *
     * @throws InputException if there is no such clip. The message lists those that there are
     */
    public void play(Component animator, String clip, double fade) {
        presenter.play(idOf(animator), clip, fade);
    }

    private long idOf(Component animator) {
        if (!isAnimator(animator)) {
            throw new InputException("expected a built-in Animator, got the " + animator);
        }
        // This refuses an entity that is gone, in the usual words.
        animator.get("clip");
        return animator.entity().id();
    }
}
