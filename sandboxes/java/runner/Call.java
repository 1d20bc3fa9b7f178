package rung;

/** A test's entry into a program. calls.ts writes the classes that implement it. */
public interface Call {
  Object call(Object[] arguments) throws Throwable;
}
