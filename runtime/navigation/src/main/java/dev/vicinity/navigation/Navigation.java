package dev.vicinity.navigation;

import dev.vicinity.Vicinity;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.navigation.internal.agent.AgentFields;

/** Gives a world a navigation mesh and the component type {@code NavAgent}. It ends with the world. */
public final class Navigation {
    private Navigation(ModuleHost host) {
        host.addType(AgentFields.TYPE, AgentFields.SCHEMA);
    }

    /** The world's one such module, which costs nothing until it is configured or an agent has a target. */
    public static Navigation of(Vicinity world) {
        return world.module(Navigation.class, Navigation::new);
    }
}
