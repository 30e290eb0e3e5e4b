"""The protocol's messages and service, as protoc generates them."""
