package dev.vicinity.internal.asset;

import com.google.gson.JsonObject;
import java.util.List;
import dev.vicinity.record.Transform;
/** A node as its author made it. {@code mesh} is an index into its file's meshes, or -1. */
record AuthoredNode(String name, Transform transform, int mesh, JsonObject extras, List<AuthoredNode> children) {}
