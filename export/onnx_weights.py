"""Stores the weights of a float32 ONNX graph in fewer bits."""

from collections.abc import Container
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from soda.model.weights import Floats, quantize

_RUNTIME_DOMAIN = "com.microsoft"
_SMALL = 64  # numbers; fewer are not worth a node


def to_float16(model: Any) -> None:
    """Runtimes fold the casts as they load the graph, and compute in float32."""
    for weights in model.graph.initializer:
        values, name = numpy_helper.to_array(weights), weights.name
        if values.dtype == np.float32 and values.size > _SMALL:
            weights.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}/half"))
            model.graph.node.insert(0, helper.make_node("Cast", [weights.name], [name], to=TensorProto.FLOAT))


def to_int8(model: Any) -> None:
    """ONNX Runtime's own quantizer would leave Gemm in float32, and sums that can overflow."""
    graph = model.graph
    weights = {each.name: numpy_helper.to_array(each) for each in graph.initializer}

    def constant(values: Any) -> str:
        graph.initializer.append(numpy_helper.from_array(values, f"quantized/{len(graph.initializer)}"))
        return str(graph.initializer[-1].name)

    def quantized(matrices: Any) -> tuple[str, str, str]:
        """The values, scale and zero point of [inputs, outputs], or of one such matrix for each direction."""
        values, scales = zip(*map(_quantize_in_pairs, matrices.reshape(-1, *matrices.shape[-2:])), strict=True)
        shape = matrices.shape[:-2]
        scale = np.array(scales, np.float32).reshape(shape)
        return constant(np.reshape(values, matrices.shape)), constant(scale), constant(np.zeros(shape, np.int8))

    for index, node in reversed(list(enumerate(graph.node))):
        inputs = list(node.input)
        if node.op_type == "LSTM":
            given, recurrent = (quantized(weights[name].swapaxes(1, 2)) for name in inputs[1:3])
            node.input[:] = [inputs[0], given[0], recurrent[0], inputs[3], *[""] * 4, *given[1:], *recurrent[1:]]
            node.op_type, node.domain = "DynamicQuantizeLSTM", _RUNTIME_DOMAIN
        elif node.op_type in ("Gemm", "MatMul") and inputs[1] in weights:
            node.input[:] = [inputs[0], *quantized(weights[inputs[1]]), *inputs[2:]]
            node.op_type, node.domain = "DynamicQuantizeMatMul", _RUNTIME_DOMAIN
            del node.attribute[:]
            _take_in_bias(graph, node, weights)
        elif node.op_type == "Gather" and inputs[0] in weights:
            values, scale = quantize(weights[inputs[0]])
            node.input[0] = f"{inputs[0]}/restored"
            whole = f"{inputs[0]}/whole"
            graph.node.insert(
                index, helper.make_node("Mul", [whole, constant(np.array(scale, np.float32))], node.input[:1])
            )
            graph.node.insert(index, helper.make_node("Cast", [constant(values)], [whole], to=TensorProto.FLOAT))
    model.opset_import.append(helper.make_opsetid(_RUNTIME_DOMAIN, 1))


def _quantize_in_pairs(matrix: Floats) -> tuple[NDArray[np.int8], float]:
    """An x86 processor without VNNI adds two neighbouring products in 16 bits, and an input may be 255. So no two
    neighbours may add up to more than 128. Unsigned weights need no such care, but take a third longer."""
    return quantize(matrix, reach=float(np.abs(matrix[1:] + matrix[:-1]).max()))


def _take_in_bias(graph: Any, product: Any, weights: Container[str]) -> None:
    """Saves the node that adds a constant to the product."""
    readers = [node for node in graph.node if product.output[0] in node.input]
    if len(product.input) == 4 and [node.op_type for node in readers] == ["Add"] and readers[0].input[1] in weights:
        product.input.append(readers[0].input[1])
        product.output[0] = readers[0].output[0]
        graph.node.remove(readers[0])
