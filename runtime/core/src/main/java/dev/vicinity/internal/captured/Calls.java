package dev.vicinity.internal.captured;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls by name, for the classes of Minie, on which the kernel does not depend. */
final class Calls {
    /** The names of a class and of all that it extends or implements. */
    private static final ClassValue<Set<String>> KINDS = new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
            Set<String> kinds = new HashSet<>(Set.of(type.getName()));
            Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
                    .forEach(above -> kinds.addAll(get(above)));
            return kinds;
        }
    };

    private static final Map<Call, Optional<Method>> METHODS = new ConcurrentHashMap<>();

    private Calls() {}

    static boolean is(Object object, String kind) {
        return KINDS.get(object.getClass()).contains(kind);
    }

    private record Call(
            Class<?> target,
            String name,
            int arguments,
            @Nullable Class<?> argument) {
        Optional<Method> find() {
            return Arrays.stream(target.getMethods())
                    .filter(each -> each.getName().equals(name) && each.getParameterCount() == arguments)
                    .filter(each -> argument == null
                            || each.getParameterTypes()[0].isPrimitive()
                            || each.getParameterTypes()[0].isAssignableFrom(argument))
                    .findFirst()
                    .filter(Method::trySetAccessible);
        }
    }

    /** Overloads are told apart by their number of arguments and by the first. Gives null if there is no target, or it has no such method. */
    static @Nullable Object call(@Nullable Object target, String name, @Nullable Object... arguments) {
        if (target == null) {
            return null;
        }
        Object first = arguments.length == 0 ? null : arguments[0];
        Optional<Method> method = METHODS.computeIfAbsent(
                new Call(target.getClass(), name, arguments.length, first == null ? null : first.getClass()),
                Call::find);
        try {
            return method.isEmpty() ? null : method.get().invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw new IllegalStateException(name + " failed: " + e.getCause(), e);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
