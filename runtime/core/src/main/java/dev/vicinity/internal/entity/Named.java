package dev.vicinity.internal.entity;

import org.jspecify.annotations.Nullable;

/** An entry of the table of names. Entities are their own entries, which saves an object and a cache miss for each. */
abstract class Named {
    String name;
    int nameHash;

    @Nullable
    Named nextInBucket;

    Named(String name) {
        this.name = name;
        this.nameHash = name.hashCode();
    }

    void rename(String newName) {
        name = newName;
        nameHash = newName.hashCode();
    }
}
