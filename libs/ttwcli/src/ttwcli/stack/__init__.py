"""The local stack: real servers and every service, each as its own process."""
