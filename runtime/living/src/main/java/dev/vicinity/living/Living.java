package dev.vicinity.living;

import dev.vicinity.Vicinity;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.living.internal.particles.ParticlesPresenter;
import dev.vicinity.living.internal.sound.SoundPresenter;

/** Gives a world the component types {@code Animator}, {@code Sound} and {@code Particles}. It ends with the world. */
public final class Living {
    private final Animators animators;

    private Living(ModuleHost host) {
        animators = new Animators(host);
        host.present(new SoundPresenter(host.entities(), host.assets(), host::viewpoint), SoundPresenter.FIELDS);
        host.entities()
                .components
                .completeEditsWith(
                        SoundPresenter.TYPE,
                        (entity, before, after, given) -> SoundPresenter.completeEdit(before, after, given));
        host.present(new ParticlesPresenter(host.assets()), ParticlesPresenter.FIELDS);
    }

    /** The world's one such module, which costs nothing until a component asks for it. */
    public static Living of(Vicinity world) {
        return world.module(Living.class, Living::new);
    }

    /** The calls of {@code Animator} components. */
    public Animators animators() {
        return animators;
    }
}
