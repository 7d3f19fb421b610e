/** The Java half of the Python package. As a module, it can reach only LCD's public API. */
module io.leancd.python {
  requires io.leancd.cli;
  requires com.fasterxml.jackson.databind;
}
